import { Journal } from '../../changes/journal.ts';
import { checkMayRead, limitOn, type Policy } from '../../changes/policy.ts';
import { Account } from '../../history/account.ts';
import { CUSTOM_FIELDS } from '../../history/documents.ts';
import type { AthleteHistory } from '../../history/history.ts';
import { ifOffered, ifReachable } from '../../intervals/errors.ts';
import { UserError } from '../../lib/errors.ts';
import { chooseByName } from '../../lib/names.ts';
import { dateIn } from '../../lib/time-zone.ts';
import { IN_CLEAR } from '../../storage/seal.ts';
import type { Athlete } from '../../training/records/athlete.ts';
import type { Call } from './session.ts';

export interface AccountContext extends Call {
  account: Account;
  policy: Policy;
  journal(): Promise<Journal>;
  /** If the call plans a write: the journal's position from before it read anything to plan with. */
  seen?: number;
}

/** A call about one athlete, with everything resolved that depends on who that is. */
export interface Context extends AccountContext, AthleteHistory {
  /** Whether this is the athlete meant when a call names none. */
  isDefault: boolean;
  timeZone: string;
}

async function withAccount(call: Call, account: Account): Promise<AccountContext> {
  const { session } = call;
  const journal = async (): Promise<Journal> =>
    new Journal(await session.store(), account.key, (await session.seal?.()) ?? IN_CLEAR);
  const seen = call.plansWrite && session.policy.writes !== 'none' ? await (await journal()).position() : undefined;
  // A call that opens the account again keeps its first position.
  return { seen, ...call, account, policy: session.policy, journal };
}

/** `rehearsed` is a read of the default athlete's, which is run on a guess of the profile to send its first requests. */
export async function openAccount(call: Call, rehearsed?: (context: Context) => unknown): Promise<AccountContext> {
  const headStart = rehearsed && {
    athleteId: call.session.defaultAthlete,
    rehearse: async (guess: Account) =>
      rehearsed(await profileContextFor(await withAccount({ ...call, note() {} }, guess))),
  };
  return withAccount(call, await Account.open(await call.session.source(), call, headStart));
}

export async function athleteIdOf({ account, session }: AccountContext, reference: string): Promise<string> {
  if (/^(0|i\d+|[1-9]\d{4,})$/.test(reference)) return reference;
  if (/^(me|self|myself)$/i.test(reference)) return account.owner.id;
  const { owner } = account;
  const roster = await ifOffered(account.roster());
  // A few digits are more often a part of a name than an id.
  if (/^[1-9]\d*$/.test(reference) && !roster?.some(({ name }) => name.includes(reference))) return reference;
  if (!roster && reference.toLowerCase() !== owner.name.toLowerCase()) {
    throw new UserError(
      'Finding athletes by name needs an API key, and this connection has none. Give the athlete id.',
    );
  }
  const reachable = [owner, ...(roster ?? [])].filter(({ id }) => limitOn(session.policy, id) !== 'none');
  return chooseByName(reference, reachable, 'athlete').id;
}

/** The configured time zone is that of whoever asks: it does not apply to the other athletes of a roster. */
export function clockOf(context: Call, athlete: Athlete, isOwn: boolean): Pick<Context, 'timeZone' | 'today'> {
  const { session } = context;
  const known = (isOwn ? session.timeZone : undefined) ?? athlete.time_zone ?? session.fallbackTimeZone;
  if (!known) context.note('The profile has no time zone, so "today" is taken from UTC.');
  const timeZone = known ?? 'UTC';
  return { timeZone, today: dateIn(timeZone, context.now) };
}

/** Resolves an athlete's id or name. Every path to an athlete's data passes through here, and so through policy. */
export async function profileContextFor(context: AccountContext, reference?: string): Promise<Context> {
  const { session, account } = context;
  const id = await athleteIdOf(context, reference?.trim() || session.defaultAthlete);
  checkMayRead(session.policy, id === '0' ? account.owner.id : id);
  const athlete = await account.athlete(id);
  checkMayRead(session.policy, athlete.id);

  const isDefault = athlete.id === (session.defaultAthlete === '0' ? account.owner.id : session.defaultAthlete);
  const { timeZone, today } = clockOf(context, athlete, isDefault);
  const serviceToday =
    athlete.time_zone && (athlete.time_zone === timeZone ? today : dateIn(athlete.time_zone, context.now));
  return { ...context, athlete, isDefault, timeZone, today, serviceToday, history: account.history(athlete, today) };
}

/** The same with the athlete's custom fields, which take a request of their own where the profile leaves them out. */
export async function contextFor(given: AccountContext, reference?: string): Promise<Context> {
  const context = await profileContextFor(given, reference);
  const { athlete, history } = context;
  if (!athlete.lacks_custom_items) return context;
  const fields = await ifReachable(history.document(CUSTOM_FIELDS));
  return { ...context, athlete: { ...athlete, ...fields } };
}
