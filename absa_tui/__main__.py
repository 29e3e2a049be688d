from absa_tui.command.cli import main

main()
