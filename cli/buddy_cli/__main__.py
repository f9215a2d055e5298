from buddy_cli.main import main

main()
