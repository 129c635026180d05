from dobby.cli import main

main()
