import { type Block, blocksOf, flagIn, hasSteps, poolLengthIn, repsIn } from './service/read.ts';

// An event has one text field for both its notes and its steps.

/** Heads a gym session's exercises, which are its workout though the service finds no steps in them. */
export const EXERCISES = 'Exercises:';

const isWorkout = (block: Block): boolean => block.header[0] === EXERCISES || hasSteps(block);

export interface DescriptionParts {
  notes: string;
  workout: string;
}

interface Layout {
  before: string;
  workout: string;
  after: string;
}

function layoutOf(description: string): Layout {
  const blocks = blocksOf(description);
  const withSteps = blocks.filter(isWorkout);
  const [first, last] = [withSteps[0], withSteps.at(-1)];
  if (!first || !last) return { before: description, workout: '', after: '' };
  const above = blocks[blocks.indexOf(first) - 1];
  const poolAbove = above?.entries.length === 0 && above.header.every(poolLengthIn);
  // A sentence directly above the first step is a note; a short line there is the steps' heading.
  const isHeading = (line: string): boolean =>
    Boolean(repsIn(line) || flagIn(line) || poolLengthIn(line)) || (line.length <= 40 && !/[.!?]\s*$/.test(line));
  const noteLines =
    first.header.some(repsIn) || first.header[0] === EXERCISES
      ? 0
      : first.header.findLastIndex((line) => !isHeading(line)) + 1;
  const skipped = new RegExp(String.raw`^(?:[^\r\n]*(?:\r\n?|\n)){${noteLines}}`).exec(description.slice(first.start));
  const start = poolAbove && noteLines === 0 ? above.start : first.start + (skipped?.[0].length ?? 0);
  return {
    before: description.slice(0, start),
    workout: description.slice(start, last.end),
    after: description.slice(last.end),
  };
}

function paragraphs(...parts: string[]): string {
  return parts
    .filter((part) => part.trim() !== '')
    .map((part) => part.replace(/^\s*\n/, '').trimEnd())
    .join('\n\n');
}

function withBullets(text: string): string {
  return text.replace(/^([^\S\r\n]*)-/gm, '$1•');
}

/** Notes that the service cannot take for steps: where it would, each leading dash becomes a bullet. */
export function inertNotes(notes: string): string {
  return blocksOf(notes).some(hasSteps) ? withBullets(notes) : notes;
}

/** The workout runs from the first step to the last, with anything between them. The rest is notes. */
export function splitDescription(description: string): DescriptionParts {
  const { before, workout, after } = layoutOf(description);
  return { notes: paragraphs(before, after), workout };
}

/** Prose in paragraphs of its own among the steps, which must outlive them. */
function proseWithin(workout: string): string[] {
  return blocksOf(workout)
    .filter((block) => !isWorkout(block) && !block.header.some(poolLengthIn))
    .map(({ start, end }) => workout.slice(start, end));
}

/**
 * A description with its notes, its workout or both replaced. The part not given stays word for word, and an empty
 * string removes a part. `workout` is compiled text; notes at its top are added unless they are there already.
 */
export function editDescription(description: string, edit: Partial<DescriptionParts>): string {
  const old = layoutOf(description);
  const given = edit.workout === undefined ? undefined : splitDescription(edit.workout);
  const workout = given?.workout ?? old.workout;
  const oldNotes = paragraphs(old.before, old.after);
  const newNotes = edit.notes === undefined ? oldNotes : paragraphs(inertNotes(edit.notes));
  const rescued = workout !== old.workout && edit.notes === undefined ? proseWithin(old.workout) : [];
  const holds = (text: string, prose: string): boolean => withBullets(text).includes(withBullets(prose));
  const added = [...rescued.filter((prose) => !holds(edit.workout ?? '', prose)), given?.notes ?? ''].filter(
    (prose) => !holds(newNotes, prose),
  );
  const notesStay = newNotes === oldNotes;
  if (notesStay && workout === old.workout && added.length === 0) return description;
  return notesStay ? paragraphs(old.before, ...added, workout, old.after) : paragraphs(newNotes, ...added, workout);
}

/** A description with a paragraph after its last prose, whether that stands above the steps or below them. */
export function withAddedNotes(description: string, notes: string): string {
  const { before, workout, after } = layoutOf(description);
  const added = inertNotes(notes);
  if (paragraphs(before, after).includes(added)) return description;
  return after.trim() ? paragraphs(description, added) : paragraphs(before, added, workout);
}
