"""A video file, and a network camera on loopback that sends Motion JPEG."""

import contextlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2


def write_video(path, frames, fps=10):
    size = frames[0].shape[1::-1]
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), fps, size)
    for frame in frames:
        writer.write(frame)
    writer.release()
    return path


class NetworkCamera:
    """`backlog` goes out all at once to each new viewer, as a camera's buffer would."""

    def __init__(self, pixels, *, backlog=(), fps=15):
        self.backlog = [_jpeg(frame) for frame in backlog]
        self.interval_s = 1 / fps
        self.frozen = False
        self.connections = 0
        self.hung_up = threading.Event()
        self.show(pixels)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Viewer)
        self._server.camera = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/video"

    def show(self, pixels):
        self.picture = _jpeg(pixels)

    def hang_up(self):
        """Ends the present connections; new ones are still served."""
        ended, self.hung_up = self.hung_up, threading.Event()
        ended.set()

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.hung_up.set()
        self._server.shutdown()
        self._server.server_close()


class _Viewer(BaseHTTPRequestHandler):
    def do_GET(self):
        camera = self.server.camera
        if self.path.partition("?")[0] != "/video":
            self.send_error(404)
            return
        camera.connections += 1
        hung_up = camera.hung_up
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        with contextlib.suppress(OSError):
            for picture in camera.backlog:
                self._send(picture)
            while not hung_up.wait(camera.interval_s):
                if not camera.frozen:
                    self._send(camera.picture)

    def _send(self, picture):
        head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(picture)}\r\n\r\n"
        self.wfile.write(head.encode() + picture + b"\r\n")

    def log_message(self, *_):
        pass


def _jpeg(pixels):
    return cv2.imencode(".jpg", pixels)[1].tobytes()
