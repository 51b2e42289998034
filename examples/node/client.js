// A tool loop on the `openai` package. Usage: node client.js BASE_URL append|rebuild|join
// @ts-check

import { appendFileSync } from "node:fs";
import { json } from "node:stream/consumers";

import OpenAI from "openai";

/**
 * @typedef {OpenAI.ChatCompletionMessage & {reasoning_content?: string | null}} Reply
 * @typedef {OpenAI.ChatCompletionChunk.Choice.Delta & {reasoning_content?: string | null}} Delta
 * @typedef {{user: string, tool_results: {result: string}[]}} Turn
 * @typedef {{model: string, stream: boolean, tools: OpenAI.ChatCompletionTool[], turns: Turn[]}} Job
 */

const [baseURL, mode] = process.argv.slice(2);
if (!baseURL || !["append", "rebuild", "join"].includes(mode)) {
  throw new Error("usage: node client.js BASE_URL append|rebuild|join");
}
const client = new OpenAI({ baseURL, apiKey: "unused", maxRetries: 0 });

/** @type {(hop: string, messages: unknown) => void} */
function probe(hop, messages) {
  const path = process.env.HOPREPLAY_PROBE;
  if (path) appendFileSync(path, `${JSON.stringify({ hop, messages })}\n`);
}

/** @type {(job: Job, messages: OpenAI.ChatCompletionMessageParam[]) => Promise<Reply>} */
async function complete({ model, tools, stream }, messages) {
  const request = { model, tools, messages };
  if (!stream) return (await client.chat.completions.create(request)).choices[0].message;

  const helper = client.chat.completions.stream(request);
  if (mode !== "join") return helper.finalMessage();

  // The helper keeps only the last value of a field that it does not know.
  /** @type {string[]} */
  const fragments = [];
  helper.on("chunk", ({ choices }) => {
    const fragment = /** @type {Delta | undefined} */ (choices[0]?.delta)?.reasoning_content;
    if (typeof fragment === "string") fragments.push(fragment);
  });
  const reply = await helper.finalMessage();
  return fragments.length ? { ...reply, reasoning_content: fragments.join("") } : reply;
}

/** @type {(job: Job) => Promise<void>} */
async function converse(job) {
  /** @type {OpenAI.ChatCompletionMessageParam[]} */
  const history = [];
  for (const turn of job.turns) {
    history.push({ role: "user", content: turn.user });
    const results = turn.tool_results.values();
    while (true) {
      const reply = await complete(job, history);
      probe("sdk", reply);
      const { role, content, tool_calls } = reply;
      history.push(mode === "rebuild" ? { role, content, tool_calls } : reply);
      probe("memory", history);
      if (!tool_calls?.length) break;
      for (const { id } of tool_calls) {
        const result = results.next().value?.result ?? "";
        history.push({ role: "tool", tool_call_id: id, content: result });
      }
    }
  }
}

await converse(/** @type {Job} */ (await json(process.stdin)));
