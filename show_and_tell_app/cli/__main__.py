from show_and_tell_app.cli.main import main

main(prog_name="show-and-tell")
