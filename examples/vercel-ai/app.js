// A tool loop on Vercel's AI SDK: node app.js URL MODEL [--provider NAME] [--stream]
import { parseArgs } from "node:util";
import { createDeepSeek } from "@ai-sdk/deepseek";
import { createOpenAI } from "@ai-sdk/openai";
import { generateText, stepCountIs, streamText, tool } from "ai";
import { z } from "zod";

const { values, positionals: [baseURL, name] } = parseArgs({
  allowPositionals: true,
  options: { provider: { type: "string", default: "responses" }, stream: { type: "boolean" } },
});

const providers = {
  chat: () => createOpenAI({ baseURL }).chat(name),
  responses: () => createOpenAI({ baseURL }).responses(name),
  deepseek: () => createDeepSeek({ baseURL })(name),
};

const request = {
  model: providers[values.provider](),
  prompt: "Is Taipei warmer than Oslo?",
  stopWhen: stepCountIs(5),
  tools: {
    get_weather: tool({
      description: "Return the weather in a city.",
      inputSchema: z.object({ city: z.string() }),
      execute: async ({ city }) => `It is sunny in ${city}.`,
    }),
  },
};

const result = values.stream ? streamText(request) : await generateText(request);
console.log(await result.text);
