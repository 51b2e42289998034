"""Moves messages from the queue to the table. With ORDERS_FAULT=old-consumer, on an old model."""

import logging
import os

import psycopg
from psycopg.types.json import Jsonb
from pydantic import BaseModel
from redis import Redis

# A row is read into the table's own type, which passes over keys that have no column.
INSERT = """
    INSERT INTO messages
    SELECT * FROM jsonb_populate_record(
        NULL::messages, %s || jsonb_build_object('position', nextval('messages_position_seq'))
    )
"""


class OldMessage(BaseModel):
    session: str
    role: str
    content: str | None = None
    tool_calls: list[dict] | None = None
    tool_call_id: str | None = None


class Message(OldMessage):
    reasoning_content: str | None = None


def main() -> None:
    model = OldMessage if os.environ.get("ORDERS_FAULT") == "old-consumer" else Message
    line = '{"event": "received", "message": %(message)s}'
    logging.basicConfig(filename=os.environ.get("CONSUMER_LOG"), level="INFO", format=line)
    queue = Redis.from_url(os.environ["REDIS_URL"])
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as database:
        while True:
            if payload := queue.blmove("pending", "done", timeout=1):
                message = model.model_validate_json(payload)
                logging.info(message.model_dump_json(exclude_none=True))
                database.execute(INSERT, [Jsonb(message.model_dump())])
                queue.rpush(f"stored:{message.session}", 1)


if __name__ == "__main__":
    main()
