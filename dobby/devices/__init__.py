"""One pure module for each type of device. The registry finds them."""
