"""Makes the table. With ORDERS_FAULT=old-table, the last migration is left out."""

import os

import psycopg

MIGRATIONS = [
    """CREATE TABLE messages (
        position bigserial PRIMARY KEY,
        session text NOT NULL,
        role text NOT NULL,
        content text,
        tool_calls jsonb,
        tool_call_id text
    )""",
    "ALTER TABLE messages ADD COLUMN reasoning_content text",
]

if __name__ == "__main__":
    behind = os.environ.get("ORDERS_FAULT") == "old-table"
    with psycopg.connect(os.environ["DATABASE_URL"]) as database:
        for migration in MIGRATIONS[:-1] if behind else MIGRATIONS:
            database.execute(migration)
