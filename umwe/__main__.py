from umwe.cli import main

main()
