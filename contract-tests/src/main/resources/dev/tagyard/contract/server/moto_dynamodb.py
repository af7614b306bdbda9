"""Serves moto's DynamoDB for tests: python moto_dynamodb.py HOST PORT

Stock moto is not atomic under concurrency, copies a table for each action of a transaction, and
sorts a table for each query. Here one thread serves every request, and the slow parts are replaced.
Parsing, validation and expressions stay moto's. This reaches into moto's internals, hence the pin.
"""

import asyncio
import bisect
import copy
import email.utils
import functools
import gc
import json
import sys
import traceback
from collections.abc import Callable
from typing import Any

import moto
from moto.core import DEFAULT_ACCOUNT_ID
from moto.core.exceptions import JsonRESTError
from moto.core.utils import camelcase_to_underscores
from moto.dynamodb import exceptions, responses
from moto.dynamodb.comparisons import get_filter_expression
from moto.dynamodb.models import DynamoDBBackend
from moto.dynamodb.models.dynamo_type import DynamoType, Item, LimitedSizeDict
from moto.dynamodb.models.table import Table
from moto.dynamodb.parsing.ast_nodes import Node
from moto.dynamodb.parsing.expressions import UpdateExpressionParser
from moto.dynamodb.parsing.reserved_keywords import ReservedKeywords

MOTO_VERSION = "5.1.22"
MAX_ACTIONS = 100
MAX_ITEM_BYTES = 400 * 1024

Json = dict[str, Any]


def transact_write_items(backend: DynamoDBBackend, actions: list[Json]) -> None:
    """Checks every condition, then writes; an invalid write restores the items before it."""
    if len(actions) > MAX_ACTIONS:
        raise exceptions.TooManyTransactionsException()
    steps = [Step(backend, *next(iter(action.items()))) for action in actions]
    if len({(step.table.name, *step.key) for step in steps}) < len(steps):
        raise exceptions.MultipleTransactionsException()
    reasons = [step.reason_to_cancel() for step in steps]
    if any(code for code, _, _ in reasons):
        raise exceptions.TransactionCanceledException(reasons)
    try:
        for step in steps:
            step.apply()
    except Exception:
        for step in steps:
            step.undo()
        raise


class Step:
    """One action of a transaction, with the item as it was."""

    def __init__(self, backend: DynamoDBBackend, kind: str, request: Json) -> None:
        self.backend, self.kind, self.request = backend, kind, request
        self.table = backend.get_table(request["TableName"])
        self.key = backend.get_keys_value(self.table, request.get("Item") or request["Key"])
        self.names = request.get("ExpressionAttributeNames")
        self.values = request.get("ExpressionAttributeValues")
        found = self.table.get_item(*self.key)
        self.before = copy.deepcopy(found) if kind == "Update" else found

    def reason_to_cancel(self) -> tuple[str | None, str | None, None]:
        condition = self.request.get("ConditionExpression")
        if condition and not get_filter_expression(condition, self.names, self.values).expr(
            self.before
        ):
            return "ConditionalCheckFailed", "The conditional request failed", None
        return None, None, None

    def apply(self) -> None:
        if self.kind == "Put":
            self.table.put_item(self.request["Item"], overwrite=True)
        elif self.kind == "Delete":
            self.table.delete_item(*self.key)
        elif self.kind == "Update":
            update = self.request["UpdateExpression"]
            self.backend.update_item(
                self.table.name, self.request["Key"], update, self.names, self.values
            )

    def undo(self) -> None:
        if self.before is None:
            self.table.delete_item(*self.key)
        else:
            self.table.put_item(self.before.to_json()["Attributes"], overwrite=True)


def narrowed(query: Callable[..., Any]) -> Callable[..., Any]:
    """Shows moto's query only the items that can be on its page, and one more."""

    def run(table: Table, *args: Any, **kwargs: Any) -> Any:
        partition, comparison, operands, limit, start, forward, _, index = args[:8]
        if index or table.range_key_type != "S":
            return query(table, *args, **kwargs)
        items = sorted(table.items.get(partition, {}).values(), key=sort_key)
        low = operands[0].value if comparison in ("=", ">=", "BETWEEN") else None
        high = operands[-1].value if comparison in ("=", "<=", "BETWEEN") else None
        if start:
            resumed = start[table.range_key_attr]["S"]
            low, high = (resumed, high) if forward else (low, resumed)
        first = 0 if low is None else bisect.bisect_left(items, low, key=sort_key)
        last = len(items) if high is None else bisect.bisect_right(items, high, key=sort_key)
        page = items[first:last]
        if limit and comparison in (None, "=", ">=", "<=", "BETWEEN"):
            page = page[: limit + 2] if forward else page[-limit - 2 :]
        table.all_items = lambda: page
        try:
            return query(table, *args, **kwargs)
        finally:
            del table.all_items

    return run


def sort_key(item: Item) -> str:
    return item.range_key.value


def new_item(item: Item, hash_key: DynamoType, range_key: DynamoType | None, attrs: Json) -> None:
    """Measures an item once, where moto measures all of it again for each attribute."""
    item.hash_key, item.range_key, item.attrs = hash_key, range_key, LimitedSizeDict()
    dict.update(item.attrs, {name: DynamoType(value) for name, value in attrs.items()})
    if item.size() > MAX_ITEM_BYTES:
        raise exceptions.ItemSizeTooLarge()


def copy_node(node: Node, _memo: Any = None) -> Node:
    """Copies an expression's tree without the generic machinery, which is most of an update."""
    twin = object.__new__(type(node))
    twin.__dict__.update(node.__dict__)
    if node.children is not None:
        twin.children = [copy_node(c) if isinstance(c, Node) else c for c in node.children]
        for child in twin.children:
            if isinstance(child, Node):
                child.parent = twin
    return twin


def patch_moto() -> None:
    if moto.__version__ != MOTO_VERSION:
        sys.exit(f"this launcher needs moto {MOTO_VERSION}, and found {moto.__version__}")
    responses.TRANSACTION_MAX_ITEMS = MAX_ACTIONS
    DynamoDBBackend.transact_write_items = transact_write_items
    Table.query = narrowed(Table.query)
    Item.__init__ = new_item
    # Otherwise moto keeps every item that it ever made.
    Item.__new__ = staticmethod(lambda cls, *_, **__: object.__new__(cls))
    cast = DynamoType.cast_value.fget
    DynamoType.cast_value = property(lambda v: v.value if v.type == "S" else cast(v))
    # moto measures a binary value as its base64 text.
    size = DynamoType.size
    DynamoType.size = lambda v: len(v.value) * 3 // 4 if v.type == "B" else size(v)
    Node.__deepcopy__ = copy_node
    parse = functools.lru_cache(maxsize=256)(UpdateExpressionParser.make)
    UpdateExpressionParser.make = staticmethod(lambda text: copy_node(parse(text)))
    ReservedKeywords.KEYWORDS = frozenset(ReservedKeywords.get_reserved_keywords())


def answer(headers: dict[str, str], body: bytes) -> tuple[int, str]:
    """Calls moto's handler directly: its web layer costs more than most requests do."""
    try:
        handler = responses.DynamoHandler()
        handler.body = json.loads(body)
        handler.response_headers = {}
        handler.current_account = DEFAULT_ACCOUNT_ID
        handler.region = headers["authorization"].split("/")[2]
        operation = headers["x-amz-target"].split(".")[1]
        return 200, getattr(handler, camelcase_to_underscores(operation))()
    except JsonRESTError as refusal:
        return refusal.code, refusal.description
    except Exception as bug:
        traceback.print_exc()
        return 500, json.dumps({"__type": "InternalServerError", "message": repr(bug)})


async def converse(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    """Serves one keep-alive connection of an AWS SDK, which always sends a Content-Length."""
    try:
        while True:
            lines = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").split("\r\n")[1:-2]
            pairs = (line.split(":", 1) for line in lines)
            headers = {name.lower(): value.strip() for name, value in pairs}
            body = await reader.readexactly(int(headers.get("content-length", 0)))
            status, text = answer(headers, body)
            reply = text.encode()
            date = email.utils.formatdate(usegmt=True).encode()
            writer.write(
                b"HTTP/1.1 %d \r\nContent-Type: application/x-amz-json-1.0\r\n"
                b"Date: %b\r\nContent-Length: %d\r\n\r\n%b" % (status, date, len(reply), reply)
            )
            await writer.drain()
    except (asyncio.IncompleteReadError, ConnectionError):
        pass
    finally:
        writer.close()


async def serve(host: str, port: int) -> None:
    server = await asyncio.start_server(converse, host, port, backlog=1024)
    print("ready", flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    patch_moto()
    gc.freeze()
    gc.set_threshold(100_000)
    asyncio.run(serve(sys.argv[1], int(sys.argv[2])))
