"""In place of the stock hook, which adds a second copy of the runtime, meant for C programs."""

from PyInstaller.utils.hooks import collect_dynamic_libs

binaries = collect_dynamic_libs("onnxruntime", search_patterns=["*providers_shared.*"])
