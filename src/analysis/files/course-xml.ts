// The points of a GPX or TCX file.

import { Tokenizer } from 'htmlparser2';
import { UserError } from '../../lib/errors.ts';
import { quoted } from '../../lib/text.ts';

/** In columns, since an object for each of 100,000 points doubles the time. NaN is missing. `part` counts segments. */
export type Points = Record<Field | 'part', number[]>;

/** A track, route or session, from its first point up to the next one's. */
export interface Stretch {
  start: number;
  /** What the file calls its sport, such as `mountain_biking`. */
  kind?: string;
  name?: string;
}

export interface ReadPoints {
  points: Points;
  stretches: Stretch[];
}

type Field = 'lat' | 'lon' | 'altitude' | 'odometer';

const FIELDS = new Map<string, Field>([
  ['ele', 'altitude'],
  ['altitudemeters', 'altitude'],
  ['latitudedegrees', 'lat'],
  ['longitudedegrees', 'lon'],
  ['distancemeters', 'odometer'],
]);
const PARTS = ['trkseg', 'rte', 'course', 'activity'];

const STRETCHES = ['trk', 'rte', 'course', 'activity'];

const noPoints = (): Points => ({ lat: [], lon: [], altitude: [], odometer: [], part: [] });

/** Garmin keeps the road between a route's points in `rpt`. */
const isRouted = (name: string): boolean => name === 'rtept' || name === 'rpt';

const isPoint = (name: string): boolean => name === 'trkpt' || name === 'trackpoint' || isRouted(name);

/** Sets a field of the last point. */
function store(points: Points, field: Field, text: string): void {
  const value = Number(text);
  const isBlank = !value && (text.trim() === '' || text === 'NaN');
  if (!isBlank && !(Math.abs(value) <= (field === 'lat' ? 90 : field === 'lon' ? 360 : Infinity)))
    throw new UserError(`The file has ${quoted(text)} as a point's ${field}, which is not valid. Export it again.`);
  points[field][points.part.length - 1] = isBlank ? Number.NaN : value;
}

/** From the library's tokens: its parser, which builds attributes and a stack of tags, takes twice as long. */
export function readXml(xml: string): ReadPoints {
  const [tracked, routed] = [noPoints(), noPoints()];
  const [tracks, routes]: [Stretch[], Stretch[]] = [[], []];
  let stretch: Stretch | undefined;
  let [part, opened, closed, attribute, text, root] = [0, '', '', '', '', ''];
  /** Where the point that is being read is the last. */
  let open: Points | undefined;
  function nameAt(start: number, end: number): string {
    const tag = xml.slice(start, end);
    return tag.slice(tag.indexOf(':') + 1).toLowerCase();
  }
  function close(name: string): void {
    closed = name;
    if (isPoint(name)) open = undefined;
    const field = open && FIELDS.get(name);
    if (open && field) store(open, field, text);
    else if (!open && stretch && (name === 'type' || name === 'name'))
      stretch[name === 'type' ? 'kind' : name] ||= text;
  }
  const skip = (): void => {};
  const tokenizer = new Tokenizer(
    { xmlMode: true, decodeEntities: false },
    {
      onopentagname(start, end) {
        opened = nameAt(start, end);
        text = '';
        root ||= opened;
        if (isPoint(opened)) {
          open = isRouted(opened) ? routed : tracked;
          open.lat.push(Number.NaN);
          open.lon.push(Number.NaN);
          open.altitude.push(Number.NaN);
          open.odometer.push(Number.NaN);
          open.part.push(part);
        } else if (!open) {
          if (STRETCHES.includes(opened)) {
            stretch = { start: (opened === 'rte' ? routed : tracked).part.length };
            (opened === 'rte' ? routes : tracks).push(stretch);
          }
          if (PARTS.includes(opened)) part++;
        }
      },
      onattribname(start, end) {
        attribute = xml.slice(start, end);
      },
      onattribdata(start, end) {
        if (open && isPoint(opened) && (attribute === 'lat' || attribute === 'lon'))
          store(open, attribute, xml.slice(start, end));
        else if (stretch && opened === 'activity' && attribute === 'Sport') stretch.kind = xml.slice(start, end);
      },
      ontext(start, end) {
        text += xml.slice(start, end);
      },
      oncdata(start, end, marks) {
        text += xml.slice(start, end - marks);
      },
      onclosetag: (start, end) => close(nameAt(start, end)),
      onselfclosingtag: () => close(opened),
      onattribend: skip,
      onattribentity: skip,
      oncomment: skip,
      ondeclaration: skip,
      onend: skip,
      onopentagend: skip,
      onprocessinginstruction: skip,
      ontextentity: skip,
    },
  );
  tokenizer.write(xml);
  if (root !== 'gpx' && root !== 'trainingcenterdatabase')
    throw new UserError('This is not a GPX, FIT or TCX file. Export the course as one of those.');
  if (closed !== root)
    throw new UserError('The file is cut short, so the end of the course is missing. Export it again.');
  // Beside a track, a route holds only its turns.
  return tracked.part.length > 1 ? { points: tracked, stretches: tracks } : { points: routed, stretches: routes };
}
