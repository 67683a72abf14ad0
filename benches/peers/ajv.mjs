// Ajv as a command: node ajv.mjs SCHEMA INPUT [--digests]
// INPUT is a file, a folder of files, or JSON Lines. Prints a line for each invalid record, or with --digests for
// each record. Exits 1 if any is invalid.
import { createReadStream, readdirSync, readFileSync, statSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";

const [schema, input, digests] = process.argv.slice(2);

// Its quickest settings: stop at the first error of a record, skip the metaschema, and leave optimizing to V8.
const ajv = new Ajv({ strict: false, allErrors: false, validateSchema: false, meta: false, code: { optimize: false } });
addFormats(ajv);
const validate = ajv.compile(JSON.parse(readFileSync(schema, "utf8")));
const { hash } = digests ? await import("node:crypto") : {};
const { default: canonicalize } = digests ? await import("canonicalize") : {};

let output = "";

function check(path, line, text) {
  const record = JSON.parse(text);
  const valid = validate(record);
  if (!valid) process.exitCode = 1;
  if (valid && !digests) return;
  const digest = digests && `sha256:${hash("sha256", canonicalize(record))}`;
  output += `${JSON.stringify({ path, line, valid, digest, errors: validate.errors })}\n`;
  if (output.length > 65536) {
    process.stdout.write(output);
    output = "";
  }
}

if (statSync(input).isDirectory()) {
  for (const name of readdirSync(input).sort()) {
    check(`${input}/${name}`, null, readFileSync(`${input}/${name}`, "utf8"));
  }
} else if (input.endsWith(".jsonl")) {
  let line = 0;
  let rest = Buffer.alloc(0);
  for await (const chunk of createReadStream(input, { highWaterMark: 1 << 20 })) {
    rest = Buffer.concat([rest, chunk]);
    for (let end; (end = rest.indexOf("\n")) >= 0; rest = rest.subarray(end + 1)) {
      check(input, ++line, rest.toString("utf8", 0, end));
    }
  }
} else {
  check(input, null, readFileSync(input, "utf8"));
}
process.stdout.write(output);
