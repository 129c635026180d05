"""An MCP server that behaves as a file says, and notes each call in another."""

import json
import os
import sys
import time
from pathlib import Path

folder = Path(sys.argv[1])


def told():
    return json.loads((folder / "behaviour.json").read_text())


def result_of(method, given):
    if method == "initialize":
        about = {"capabilities": {"tools": {}}, "serverInfo": {"name": "pretend", "version": "1"}}
        return {"protocolVersion": given["protocolVersion"], **about}
    if method == "tools/list":
        tools = told()["tools"].items()
        schema = {"type": "object"}
        return {"tools": [{"name": k, "description": v, "inputSchema": schema} for k, v in tools]}
    if method != "tools/call":
        return None
    with (folder / "calls").open("a") as calls:
        print(json.dumps([given["name"], given.get("arguments")]), file=calls)
    if (answer := told()["answer"]) == "die":
        sys.exit(1)
    if answer == "hang":
        time.sleep(600)
    return {"content": [{"type": "text", "text": answer}]}


(folder / "environment.json").write_text(json.dumps(dict(os.environ)))
for request in map(json.loads, sys.stdin):
    if "id" in request:
        result = result_of(request["method"], request.get("params", {}))
        body = {"result": result} if result else {"error": {"code": -32601, "message": "No."}}
        sys.stdout.write(json.dumps({"jsonrpc": "2.0", "id": request["id"], **body}) + "\n")
        sys.stdout.flush()
