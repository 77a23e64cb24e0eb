"""Speed and memory, as ratios to a peer in the same run. `python3 run.py bench` runs them."""
