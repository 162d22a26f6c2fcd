"""A loopback stand-in for Gemini's gRPC service, playing the same replies as the REST one."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
from google.ai import generativelanguage_v1beta as gemini
from google.protobuf.json_format import ParseDict
from google.rpc import code_pb2, error_details_pb2, status_pb2  # noqa: F401 (registers the details)
from grpc_status import rpc_status

from tests.support.providers import Request, Script, Status, Text, completion

_SERVICE = "google.ai.generativelanguage.v1beta.GenerativeService"


class GeminiGrpcServer(Script):
    def __enter__(self):
        self.closing = threading.Event()
        method = grpc.unary_unary_rpc_method_handler(
            self._generate,
            gemini.GenerateContentRequest.deserialize,
            gemini.GenerateContentResponse.serialize,
        )
        handler = grpc.method_handlers_generic_handler(_SERVICE, {"GenerateContent": method})
        self._server = grpc.server(ThreadPoolExecutor(4), [handler])
        self.url = f"http://127.0.0.1:{self._server.add_insecure_port('127.0.0.1:0')}"
        self._server.start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.stop(0).wait()

    def _generate(self, message, context):
        body = json.loads(gemini.GenerateContentRequest.to_json(message))
        body["model"] = body["model"].removeprefix("models/")
        request = Request("gemini", "", dict(context.invocation_metadata()), body)
        reply = self.reply_to(request)
        if isinstance(reply, Text):
            reply = Status(200, completion("gemini", request.model, reply))
        if not isinstance(reply, Status):
            self.closing.wait()
            context.abort(grpc.StatusCode.CANCELLED, "closing")
        if reply.status == 200:
            return gemini.GenerateContentResponse.from_json(json.dumps(reply.body))
        error = dict(reply.body["error"])
        error["code"] = code_pb2.Code.Value(error.pop("status"))
        return context.abort_with_status(
            rpc_status.to_status(ParseDict(error, status_pb2.Status()))
        )
