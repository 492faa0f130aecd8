from whybot.cli import main

main()
