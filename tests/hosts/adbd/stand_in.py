"""Runs on the device. Hands its arguments and its output to the simulator's program of its name."""

import socket
import sys

if __name__ == "__main__":
    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as simulator:
        simulator.connect("\0stand-ins")
        socket.send_fds(simulator, ["\0".join(sys.argv).encode()], [1, 2])
        sys.exit(simulator.recv(1)[0])
