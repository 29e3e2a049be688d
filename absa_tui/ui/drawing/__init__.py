"""Values to lines of styled text: pure functions that know no widget."""
