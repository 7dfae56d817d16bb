// Turns the protocol's JSON Schema, on standard input, into TypeScript types.
import { json } from "node:stream/consumers";
import { compile } from "json-schema-to-typescript";

const bannerComment = "// Generated from bridge/wire by `make gen`. Do not edit.";
const schema = { ...(await json(process.stdin)), title: "Protocol" };
process.stdout.write(await compile(schema, "Protocol", { bannerComment, additionalProperties: false }));
