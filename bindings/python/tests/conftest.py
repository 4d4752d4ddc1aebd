import signal

# A job in the background starts with Ctrl-C ignored, and the endless searches would then never stop.
signal.signal(signal.SIGINT, signal.default_int_handler)
