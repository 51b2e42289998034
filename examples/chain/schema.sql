-- Each field is stored as JSON, so that SQL's NULL is left to mean that a message lacks it.
CREATE TABLE messages (
    role TEXT NOT NULL,
    content TEXT,
    reasoning_text TEXT,
    tool_calls TEXT,
    tool_call_id TEXT
);
