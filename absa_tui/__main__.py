from absa_tui.cli import main

main()
