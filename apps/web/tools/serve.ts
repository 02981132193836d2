// Serves dist to this machine alone, on the port that is given; 0 takes any free one.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

const HOST = "127.0.0.1";
const given = process.argv[2] ?? "8080";

function fail(problem: string): never {
  console.error(problem);
  process.exit(1);
}

if (!/^\d+$/.test(given) || Number(given) > 65535) {
  fail(`The port must be a number up to 65535, not ${given}.`);
}
const server = createServer(sirv(fileURLToPath(new URL("../dist", import.meta.url)), { dev: true }));
server.on("error", (error) => fail(`Cannot serve on port ${given}: ${error.message}. Try make web PORT=0.`));
server.listen(Number(given), HOST, () => {
  console.log(`The site is at http://${HOST}:${(server.address() as AddressInfo).port}/ until you press Ctrl-C.`);
});
