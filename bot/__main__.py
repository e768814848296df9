from bot.cli.program import main

main()
