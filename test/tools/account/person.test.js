import { expect, test } from 'vitest';
import { athleteWith } from '../../support/harness.js';

// Today is 2026-06-17.
test.each([
  [
    { sex: 'F', icu_date_of_birth: '1986-06-17', height: 1.68 },
    { age: 40, sex: 'F', height_cm: 168 },
  ],
  [
    { sex: 'M', icu_date_of_birth: '1986-06-18', height: 1.83, height_units: 'FEET' },
    { age: 39, sex: 'M', height_in: 72 },
  ],
  [{ sex: null, icu_date_of_birth: '2086-01-01', height: 183 }, {}],
])('the profile and the planning context give age, sex and height: %j', async (profile, expected) => {
  const { call } = await athleteWith({ profile });
  for (const tool of ['get_athlete_profile', 'get_planning_context']) {
    const reply = await call(tool);
    const { age, sex, height_cm, height_in } = reply;
    expect({ age, sex, height_cm, height_in }, tool).toEqual(expected);
    expect(JSON.stringify(reply)).not.toContain(profile.icu_date_of_birth);
  }
});

test('watts per kilo come from the last recorded weight where the profile has none', async () => {
  const activities = [{ start_date_local: '2026-06-15', icu_weight: 62.5 }];
  const { call } = await athleteWith({ profile: { icu_weight: null, weight: null }, activities });
  const reply = await call('get_athlete_profile');
  expect(reply).toMatchObject({ weight_kg: 62.5, ftp_w_per_kg: 4 });
  expect(reply.notes.join()).toContain('recorded on 2026-06-15');
});
