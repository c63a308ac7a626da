import type { Page } from 'playwright-core';
import type { TaskName } from '../src/tasks/registry.js';

/** Makes these tasks take for ever, as a large input would, until the function that it gives is called. */
export async function stall(page: Page, ...tasks: TaskName[]): Promise<() => Promise<void>> {
  const gate = await page.evaluateHandle((names: string[]) => {
    const held: (() => void)[] = [];
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message: { name: string }): void {
      if (names.includes(message.name)) held.push(() => post.call(this, message));
      else post.call(this, message);
    };
    return () => {
      Worker.prototype.postMessage = post;
      for (const send of held) send();
    };
  }, tasks);
  return () => gate.evaluate((release) => release());
}
