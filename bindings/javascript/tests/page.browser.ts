// The page of examples/web in headless Chromium: as Vite builds it, and as Vite serves it. It is too
// slow for `npm test`, so scripts/check-platforms.sh runs it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { after, type TestContext, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium, type Page } from "playwright-core";
import { nativeFingerprint, ROOT } from "./support.js";

const root = resolve(process.env.RIDGEWARP_PAGE ?? join(ROOT, "examples/web"));
const vite = await import(createRequire(join(root, "package.json")).resolve("vite"));
const settings = { root, logLevel: "warn" };
const LOOPBACK = { host: "127.0.0.1", port: 0 };
const PATIENCE = 400_000; // milliseconds; the pictures are drawn in software

const browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-quic", "--enable-unsafe-swiftshader"],
});
after(() => browser.close());

interface Server {
    resolvedUrls: { local: [string] };
    close(): Promise<void>;
}

/** With reduced motion the camera stands still. Any error, or request to another site, fails. */
async function visit(context: TestContext, server: Server, search: string): Promise<Page> {
    const [site] = server.resolvedUrls.local;
    const viewport = { width: 400, height: 240 };
    const page = await browser.newPage({ viewport, reducedMotion: "reduce" });
    const faults: string[] = [];
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    await page.route("**/favicon.ico", (route) => route.fulfill());
    page.on("request", (request) => request.url().startsWith(site) || faults.push(request.url()));
    context.after(async () => {
        await page.close();
        await server.close();
        assert.deepEqual(faults, []);
    });
    await page.goto(site + search);
    return page;
}

async function assertFingerprint(page: Page): Promise<string> {
    await page.locator("#proof").waitFor();
    const command = await page.locator("#command").innerText();
    const flags = command.replace("ridgewarp stats ", "").split(" ");
    assert.equal(await page.locator("#fingerprint").innerText(), nativeFingerprint(flags));
    return command;
}

/** The share of a band of rows whose pixels have this channel as their brightest. */
async function shareOf(page: Page, channel: number, top: number, bottom: number): Promise<number> {
    const png = (await page.screenshot({ style: "aside { display: none }" })).toString("base64");
    const bytes = await page.evaluate(async (encoded) => {
        const file = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
        const image = await createImageBitmap(new Blob([file]));
        const canvas = new OffscreenCanvas(100, 100).getContext("2d");
        canvas?.drawImage(image, 0, 0, 100, 100);
        return [...(canvas?.getImageData(0, 0, 100, 100).data ?? [])];
    }, png);
    const pixels = Array.from({ length: 100 * (bottom - top) }, (_, at) => {
        const first = 4 * (100 * top + at);
        return bytes.slice(first, first + 3);
    });
    return pixels.filter((rgb) => rgb[channel] === Math.max(...rgb)).length / pixels.length;
}

test("the built page draws land under a sky, and has the program's fingerprint", async (context) => {
    await vite.build(settings);
    const page = await visit(context, await vite.preview({ ...settings, preview: LOOPBACK }), "");
    context.diagnostic(await assertFingerprint(page));
    await page.getByText(/^[1-9]\d+ chunks$/).waitFor();
    const [green, blue] = [1, 2];
    assert.equal(await shareOf(page, blue, 0, 10), 1);
    assert.ok((await shareOf(page, green, 50, 100)) > 0.3);
});

test("the development server finds the module too, and the seed is the address's", async (context) => {
    const server = await vite.createServer({ ...settings, server: LOOPBACK });
    const page = await visit(context, await server.listen(), "?seed=5");
    assert.match(await assertFingerprint(page), /--seed 5 /);
});

test("a bad seed shows the library's message", async (context) => {
    const server = await vite.preview({ ...settings, preview: LOOPBACK });
    const page = await visit(context, server, "?seed=many");
    await page.getByText("seed is many; use a whole number").waitFor();
});

test("a page needs no bundler", async (context) => {
    const outDir = dirname(fileURLToPath(import.meta.resolve("ridgewarp")));
    const files = { ...settings, configFile: false, build: { outDir }, preview: LOOPBACK };
    const page = await visit(context, await vite.preview(files), "index.js");
    const found = await page.evaluate(async (address) => {
        const rw: typeof import("ridgewarp") = await import(address);
        await rw.init();
        const recipe = new rw.Recipe("marble", { size: 64 });
        const { data, width, height } = rw.picture(recipe);
        return [rw.fingerprint(recipe), new ImageData(data, width, height).width];
    }, page.url());
    assert.deepEqual(found, [nativeFingerprint(["--preset", "marble", "--size", "64"]), 64]);
});
