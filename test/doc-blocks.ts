import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';

/** The fenced code blocks of a page, such as `docs/cli.md`, with their language. */
export function codeBlocksOf(page: string) {
  const text = readFileSync(resolve(__dirname, '..', page), 'utf8');
  return [...text.matchAll(/^( *)```(\w*)\n([^]*?)^\1```$/gm)].map(([, indent, language, code]) => ({
    language,
    code: code.replace(new RegExp(`^${indent}`, 'gm'), ''),
  }));
}

/** The code of a page's blocks in one language. */
export function blocksOf(page: string, language: string) {
  return codeBlocksOf(page)
    .filter((block) => block.language === language)
    .map(({ code }) => code);
}
