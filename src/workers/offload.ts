import { UserError } from '../lib/errors.ts';
import { type Job, type JobName, type Outcome, outcomeOf, type Task } from './jobs.ts';

/** A shared server has workers for its jobs. One user's own runs them in place, which takes half the memory. */
export async function offload<Name extends JobName>(
  { session }: { session: { runJob?(task: Task): Promise<Outcome> } },
  name: Name,
  ...args: Parameters<Job<Name>>
): Promise<Awaited<ReturnType<Job<Name>>>> {
  const outcome = await (session.runJob ?? outcomeOf)({ name, args });
  if ('refusal' in outcome) throw new UserError(outcome.refusal);
  return outcome.value as Awaited<ReturnType<Job<Name>>>;
}
