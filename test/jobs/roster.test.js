// The demo roster's stories are listed in docs/developing.md.
import { expect } from 'vitest';
import { day, demo, rows, TODAY, tokens } from '../support/harness.js';
import { job } from '../support/jobs.js';

const place = ({ id }) => Number(id.slice(-2));
const kinds = ({ reasons = [] }) => reasons.map((reason) => reason.split(':')[0]);

async function triage(use, focus) {
  const { sim, call } = use(await demo('coach'));
  const reply = await call('triage_athletes', { focus });
  expect(tokens(reply)).toBeLessThanOrEqual(2000);
  expect(sim.requests.length).toBeLessThanOrEqual(5 * 19);
  expect(sim.requests.filter(({ path }) => path.includes('i300020'))).toEqual([]);
  const athletes = rows(reply.athletes);
  const having = (kind) => athletes.filter((row) => kinds(row).includes(kind)).map(place);
  return { reply, athletes, having, at: (number) => athletes.find((row) => place(row) === number) };
}

job('Who needs my attention this week?', async (use) => {
  const { reply, athletes, having, at } = await triage(use, 'all');
  expect(reply).toMatchObject({ today: TODAY, work_judged: { from: day(-7), to: day(-1) } });
  expect(athletes.slice(0, 3).map(place)).toEqual([5, 10, 4]);
  const withStatus = (status) => athletes.filter((row) => row.status === status).map(place);
  expect(withStatus('attention').sort((a, b) => a - b)).toEqual([2, 3, 4, 5, 7, 8, 9, 10, 11, 12]);
  expect(withStatus('no_data')).toEqual([13]);
  expect(['unanswered', 'ill', 'recovery', 'silent', 'calendar', 'race'].map(having)).toEqual([
    [10],
    [5],
    [5, 4],
    [7],
    [12],
    [11],
  ]);
  expect(at(7).no_data_on).toEqual(['recovery']);
  expect(rows(reply.not_read)).toEqual([{ athletes: ['Demo Athlete 20'], reason: 'No access.' }]);
});

job('Who missed or overdid workouts last week?', async (use) => {
  const { reply, having, at } = await triage(use, 'plan');
  expect(reply.work_judged).toEqual({ from: '2026-06-08', to: '2026-06-14' });
  expect(at(2)).toMatchObject({ due: 5, done: 1, missed: 4, reasons: ['missed'] });
  expect(at(5)).toMatchObject({ status: 'ok', missed: 0, excused: 2 });
  expect(kinds(at(7))).toEqual(['silent', 'missed']);
  expect(having('overdone')).toContain(3);
  expect(at(8).load).toBeUndefined();
});

job('Which comments have I not answered? Has anyone mentioned pain?', async (use) => {
  const { reply, athletes } = await triage(use, 'comments');
  expect([athletes.map(place), reply.counts.ok]).toEqual([[10], 18]);
  expect(rows(reply.comments).filter(({ awaiting_reply }) => awaiting_reply)).toMatchObject([
    {
      athlete: 'Demo Athlete 10',
      workout: 'Threshold 3x10',
      awaiting_reply: true,
      mentions_pain: true,
      text: expect.stringContaining('knee'),
    },
  ]);
});

job("Give Saturday's over-unders to the whole gravel group.", async (use) => {
  const { sim, call, aside } = use(await demo('coach', { policy: { athletes: { i300006: 'read' } } }));
  const args = { tag: 'gravel', date: 'saturday', library_workout: 'over-unders' };
  const preview = await call('assign_workout', args);
  const group = ['i300001', 'i300003', 'i300011', 'i300014'];
  const ftpOf = (id) => sim.account(id).sportSettings.find(({ types }) => types.includes('Ride')).ftp;
  expect(rows(preview.edits).map(({ athlete_id, targets }) => [athlete_id, targets[1]])).toEqual(
    group.map((id) => [id, `92% = ${Math.round(0.92 * ftpOf(id))} watts`]),
  );
  expect(preview.conflicts).toEqual(group.map(() => expect.stringMatching(/Demo Athlete.*Sat 2026-06-20.*Long ride/)));
  const commit = await call('commit_change', { change_id: preview.change_id, allow_conflicts: true });
  expect(commit.counts).toEqual({ verified: 4 });
  expect(rows(commit.not_assigned)).toEqual([
    { athletes: ['Demo Athlete 06'], reason: expect.stringContaining('read-only') },
  ]);

  const given = () =>
    [...group, 'i300006'].map((id) => sim.account(id).events.filter(({ name }) => name === 'Over-unders').length);
  expect(given()).toEqual([1, 1, 1, 1, 0]);
  expect((await aside.call('assign_workout', args)).counts).toEqual({ unchanged: 4 });
  await aside.apply('undo_change');
  expect(given()).toEqual([0, 0, 0, 0, 0]);
});

job('Whose thresholds are stale, and whose data is not syncing?', async (use) => {
  const { having, at } = await triage(use, 'data');
  expect(['threshold', 'silent', 'restricted'].map(having)).toEqual([[9], [7], [8]]);
  expect(at(9).eftp_w / at(9).ftp_w).toBeCloseTo(1.1, 1);
  expect(at(13).status).toBe('no_data');
});

job('Who races in the next six weeks, and whose calendar runs out first?', async (use) => {
  const { athletes, having, at } = await triage(use, 'races');
  expect(having('race')).toEqual([11]);
  expect(at(11)).toMatchObject({ race_date: '2026-06-28', race_form: expect.any(Number) });
  expect(athletes[0]).toMatchObject({ name: 'Demo Athlete 12', last_planned: '2026-06-18', empty_weeks: 6 });
});
