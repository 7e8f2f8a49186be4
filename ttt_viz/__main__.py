from ttt_viz.cli import main

main(prog_name="ttt-viz")
