// What a visitor does and sees on Check my shader.
import { deflateSync } from 'node:zlib';
import type { Locator, Page } from 'playwright-core';
import { finished } from './visitor.js';

export const editor = (page: Page): Locator => page.getByLabel('WGSL shader');

export const button = (page: Page, name: string): Locator => page.getByRole('button', { name, exact: true });

/** At the start of the text, where the editor always shows it. */
export async function type(page: Page, text: string): Promise<void> {
  await editor(page).press('Control+Home');
  await page.keyboard.insertText(text);
}

export function firstLine(page: Page): Promise<string> {
  return editor(page).locator('.cm-line').first().innerText();
}

export function markedLines(page: Page): Promise<string[]> {
  return page.locator('.cm-line:has(.cm-lintRange)').allTextContents();
}

export async function verdict(page: Page): Promise<string> {
  return (await finished(page, 'Verdict')).locator('.result').innerText();
}

export function linkTo(job: string, source: string | Buffer, subgroups = '32'): string {
  return `shader?job=${job}&subgroups=${subgroups}&code=${deflateSync(source).toString('base64url')}`;
}

export function follow(page: Page, link: string): Promise<unknown> {
  return page.goto(page.url().replace(/#.*/, `#/${link}`));
}

export function isInView(locator: Locator): Promise<boolean> {
  return locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top > -1 && bottom < innerHeight + 1;
  });
}
