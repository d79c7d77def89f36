// The life of the module. These tests follow one another, from before it is loaded.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { mock, test } from "node:test";
import { Worker } from "node:worker_threads";
import { gzipSync } from "node:zlib";
import * as rw from "ridgewarp";

const bytes = readFileSync(new URL(import.meta.resolve("ridgewarp/ridgewarp.wasm")));
const heights = () => rw.render(new rw.Recipe({ size: 16 })).data;

test("the module is under 300 kB gzipped", (context) => {
    context.diagnostic(`${gzipSync(bytes).length} bytes`);
    assert.ok(gzipSync(bytes).length < 300_000);
});

test("before init, a call says what to do", () => {
    assert.throws(heights, { name: "InvalidError", message: /await init\(\) first/ });
});

test("a download that fails can be tried again", async (context) => {
    const server = createServer(({ url }, response) => {
        response
            .writeHead(url === "/missing" ? 404 : 200)
            .end(url === "/module" ? bytes : "<html>");
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    context.after(() => server.close().closeAllConnections());
    const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    await assert.rejects(rw.init(`${site}/missing`), { name: "UnavailableError", message: /404/ });
    await assert.rejects(rw.init(`${site}/page`), rw.UnavailableError);

    // The next test needs a module that traps.
    const instantiate = WebAssembly.instantiate;
    const spy = mock.method(WebAssembly, "instantiate", async (...given: [WebAssembly.Module]) => {
        const { exports } = await instantiate(...given);
        const print = exports.rw_recipe_print as (recipe: number) => number;
        return { exports: { ...exports, rw_version: () => print(-16) } };
    });
    await Promise.all([rw.init(`${site}/module`), rw.init()]);
    spy.mock.restore();
    assert.equal(spy.mock.callCount(), 1);
    assert.equal(heights().length, 256);
});

test("after a trap nothing of that module is used, and init makes another", async () => {
    const [lost, before] = [new rw.Recipe(), heights()];
    assert.throws(rw.version, { name: "FailedError", message: /stopped in rw_version.*bounds/ });
    assert.throws(heights, { name: "FailedError", message: /await init\(\)/ });
    await rw.init(await WebAssembly.compile(bytes));
    assert.deepEqual(heights(), before);
    assert.throws(() => rw.render(lost), { name: "InvalidError", message: /was lost/ });
    lost.close();
});

test("a worker has a module of its own, and takes a recipe as text", async () => {
    const code = `const { parentPort, workerData } = require("node:worker_threads");
        import(workerData.url).then(async (rw) => {
            await rw.init(workerData.url.replace("index.js", "ridgewarp.wasm"));
            const { data } = rw.render(rw.Recipe.parse(workerData.text));
            parentPort.postMessage(data, [data.buffer]);
        });`;
    const text = String(new rw.Recipe({ size: 16 }));
    const workerData = { url: import.meta.resolve("ridgewarp"), text };
    assert.deepEqual(await once(new Worker(code, { eval: true, workerData }), "message"), [
        heights(),
    ]);
});
