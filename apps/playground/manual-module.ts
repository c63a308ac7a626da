import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseHTML } from 'linkedom';
import { Marked } from 'marked';
import { gfmHeadingId } from 'marked-gfm-heading-id';
import type { Plugin } from 'vite';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const markdown = new Marked(gfmHeadingId());

/** Where the site has what a link in `file` leads to. It has no source files. */
function addressOf(href: string, file: string): string | undefined {
  if (URL.canParse(href)) return href;
  const [path, heading] = href.split('#');
  const target = path ? resolve(dirname(file), path) : file;
  const page = target.endsWith('.md') ? target : join(target, 'README.md');
  if (!existsSync(page)) return undefined;
  const name = relative(ROOT, page).replaceAll(sep, '/').replace(/\.md$/, '');
  return `#/manual?page=${name}${heading ? `&at=${heading}` : ''}`;
}

/** Makes a module of a Markdown file, so that the page needs no parser. */
export const manualModule: Plugin = {
  name: 'manual',
  transform(text, file) {
    if (!file.endsWith('.md')) return undefined;
    const { document } = parseHTML(`<html><body>${markdown.parse(text, { async: false })}</body></html>`);
    for (const link of document.querySelectorAll('a')) {
      const address = addressOf(link.getAttribute('href') ?? '', file);
      if (address) link.setAttribute('href', address);
      else link.replaceWith(...link.childNodes);
    }
    // They scroll sideways, which a keyboard must be able to do.
    for (const block of document.querySelectorAll('pre, table')) block.setAttribute('tabindex', '0');
    const imports = [...document.querySelectorAll('img')].map((image, index) => {
      const path = JSON.stringify(`./${image.getAttribute('src')}`);
      image.setAttribute('src', `@@image${index}@@`);
      return `import image${index} from ${path};`;
    });
    const html = JSON.stringify(document.body.innerHTML).replace(/@@(image\d+)@@/g, '" + $1 + "');
    return { code: `${imports.join('\n')}\nexport default ${html};`, map: null };
  },
};
