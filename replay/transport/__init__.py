"""Sockets and processes: clients, taps, the scripted model and whatever must be started."""
