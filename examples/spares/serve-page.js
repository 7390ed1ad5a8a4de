// Stands in for the club's own web site: node serve-page.js [PORT]
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';

const files = new Map([
  ['/', { name: 'index.html', type: 'text/html' }],
  ['/page.js', { name: 'page.js', type: 'text/javascript' }],
]);

const site = createServer((request, response) => {
  const file = files.get(request.url.split('?')[0]);
  if (!file) return response.writeHead(404).end();
  response
    .writeHead(200, { 'content-type': file.type })
    .end(readFileSync(new URL(`page/${file.name}`, import.meta.url)));
});
site.listen(Number(process.argv[2] ?? 8080), '127.0.0.1', () => console.log(`http://127.0.0.1:${site.address().port}`));
