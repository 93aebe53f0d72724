// Reads a document from standard input. With only an expression as its argument, prints the
// answer. With rounds and milliseconds after it, prints the CPU seconds of one evaluation.
const [source, rounds, milliseconds] = process.argv.slice(1);
const expression = require('jsonata')(source);
const bytes = require('fs').readFileSync(0);

async function evaluate() {
  const states = { input: JSON.parse(bytes.toString()) };
  return Buffer.from(JSON.stringify(await expression.evaluate(undefined, { states })));
}

// repeat evaluates for some time, in batches so that it seldom reads the clock.
async function repeat(budget) {
  const end = performance.now() + budget, before = process.cpuUsage();
  let calls = 0;
  do {
    for (let batch = 1 + (calls >> 2); batch > 0; batch--, calls++) await evaluate();
  } while (performance.now() < end);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6 / calls;
}

async function main() {
  if (!rounds) return process.stdout.write(await evaluate());
  await repeat(700); // so that the JIT has done its work
  let best = Infinity;
  for (let i = 0; i < rounds; i++) best = Math.min(best, await repeat(milliseconds / rounds));
  process.stdout.write(String(best));
}

main();
