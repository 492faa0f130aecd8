"""How each library's models are called, and what they record of their inputs.

This package also runs in a model's own environment. So it keeps to Python 3.9, NumPy and pandas, and knows the other
libraries only through the objects that it is handed.
"""
