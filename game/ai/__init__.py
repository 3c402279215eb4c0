"""The opponents, and the searches behind them."""
