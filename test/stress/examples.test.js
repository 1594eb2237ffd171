import { expect, test } from 'vitest';
import { CATALOGUE } from '../../src/mcp/catalogue.ts';
import { RULES } from '../../src/planning/guard-rails/flag.ts';
import { EXAMPLES } from '../support/examples.js';
import { expectKept, keysOf } from '../support/promises.js';
import { startRig } from './rig.js';

/** Those whose preview must say that there is no way back. */
const FINAL = ['apply_sport_settings 1', 'delete_activity 2', 'add_activity_message 1', 'save_gear_reminder 2'];

const outcomes = ({ reply }) => Object.keys(reply?.counts ?? {}).filter((outcome) => outcome !== 'unchanged');

test('every tool has an example', () => {
  expect([...new Set(EXAMPLES.map(({ tool }) => tool))].sort()).toEqual(CATALOGUE.map(({ name }) => name).sort());
});

test('every example works with its promised reply keys, and what it changes is committed and undone', {
  timeout: 180_000,
}, async () => {
  const rig = await startRig();
  for (const { tool, title, argumentsFor } of EXAMPLES) {
    const user = await rig.start(title);
    const { first, done, undone } = await user.follow(tool, await argumentsFor(user));
    expect.soft(first.failed, `${title}: ${first.text}`).toBe(false);
    // Which flags an example raises goes by its data. What is promised is that each keeps its name.
    expectKept('replies', title, keysOf(first.reply?.rules ? { ...first.reply, rules: RULES } : first.reply));
    if (!done) continue;
    expectKept('replies', `${title}, committed`, keysOf(done.reply));
    expect.soft(outcomes(done), `${title}: ${done.text}`).toEqual(['verified']);
    if (FINAL.includes(title)) expect.soft(first.text).toMatch(/cannot be undone/i);
    else expect.soft(outcomes(undone), `${title}: ${undone.text}`).toEqual(['verified']);
  }
  rig.finish();
});
