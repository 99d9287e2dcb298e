// A static server that plays the author's site, under the policy that docs/embedding.md states.
import { readFile } from 'node:fs/promises';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { ROOT, SITE } from './support.js';

const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};
const [PAGE_POLICY, HOST_POLICY, KNOB_POLICY] = [
  ...readFileSync(`${ROOT}/docs/embedding.md`, 'utf8').matchAll(/^Content-Security-Policy: (.*)$/gm),
].map((match) => match[1]);

/**
 * Serves `folder` under /books/ash/, with the built pages in its `ashdeck` folder.
 * `documents` are further files by name, which are served under the strict policy for hosts.
 * With `cleanUrls`, `x.html?q` redirects to `x`, as some hosts do.
 */
export async function serveSite(folder, documents = {}, { cleanUrls = false, withKnobs = false } = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    if (cleanUrls && extname(pathname) === '.html')
      return void response.writeHead(301, { Location: pathname.slice(0, -'.html'.length) }).end();
    const name = pathname.replace('/books/ash/', '') + (cleanUrls && !extname(pathname) ? '.html' : '');
    const isPage = name.startsWith('ashdeck/');
    requests.push(name);
    const body =
      documents[name] ??
      (await readFile(isPage ? join(SITE, name.slice('ashdeck/'.length)) : join(folder, name)).catch(() => undefined));
    const policy = isPage ? PAGE_POLICY : documents[name] && (withKnobs ? KNOB_POLICY : HOST_POLICY);
    const status = body ? 200 : name.endsWith('favicon.ico') ? 204 : 404;
    response.writeHead(status, {
      'Content-Type': TYPES[extname(name)] ?? 'text/plain',
      ...(policy && { 'Content-Security-Policy': policy }),
    });
    response.end(body ?? 'not found');
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  server.unref();
  return { url: `http://127.0.0.1:${server.address().port}/books/ash/`, requests };
}

/** The frame of an embed, once it is live. */
export async function frameOf(embed) {
  await embed.scrollIntoViewIfNeeded();
  await embed.locator('iframe').waitFor();
  return (await embed.locator('iframe').elementHandle()).contentFrame();
}
