import { expect, test } from 'vitest';
import { demo } from '../../support/harness.js';

test('digits that are a part of a name find that athlete', async () => {
  const { call, failure } = await demo('coach', { toolset: 'full' });
  expect((await call('check_connection', { athlete: '06' })).id).toBe('i300006');
  expect((await call('check_connection', { athlete: '12' })).id).toBe('i300012');
  expect(await failure('check_connection', { athlete: '099' })).toContain('No athlete matches "099"');
});
