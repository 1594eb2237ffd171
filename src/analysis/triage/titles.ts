// Which activity titles an athlete wrote, among those that devices, apps and plans give.

import type { IsoDate } from '../../lib/dates.ts';
import type { FitnessInputs } from '../../training/fitness/series.ts';
import type { Activity } from '../../training/records/activity.ts';

/** Words that only say what a session was, or when. A title of nothing else is a label. */
const LABELS = new Set(
  `morning lunch afternoon evening night mon tue wed thu fri sat sun monday tuesday wednesday thursday friday saturday sunday
  run running ride riding cycling bike biking swim swimming walk walking hike hiking row rowing ski skiing jog spin yoga
  weight weights strength core gym training workout session activity cardio elliptical pilates mobility stretching
  virtual virtualride virtualrun weighttraining indoor outdoor treadmill trainer turbo road trail gravel mountain mtb e
  pool open water track club group commute parkrun race marathon half triathlon fondo brick warm cool warmup cooldown up down openers shakeout
  easy long steady recovery endurance base aerobic tempo threshold sweet spot sweetspot interval intervals reps repeats
  hill hills strides fartlek sprints progression technique drills pace test vo max ftp css z zone
  k km m mi mile miles min h x at and with the a in of am
  lauf laufen fahrt radfahrt radfahren schwimmen morgen mittag nachmittag abend morgenlauf mittagslauf nachtlauf abendlauf
  course à pied sortie vélo natation le l en dans matin midi après soir soirée
  carrera vuelta ciclista bicicleta natación de por la mañana mediodía tarde noche
  corsa giro pedalata mattutina mattutino pomeridiana pomeridiano serale corrida pedal matinal da
  ochtendloop middagloop avondloop ochtendrit middagrit avondrit`.split(/\s+/),
);
/** A watch's "Leeds Running", and an app's "Zwift - Volcano Flat in Watopia". */
const GIVEN = [
  /^(\p{Lu}[\p{L}.'-]* ){1,3}(Running|Cycling|Biking|Swimming|Walking|Hiking|Laufen|Radfahren|Rennradfahren)$/u,
  /^(Zwift|ROUVY|MyWhoosh|FulGaz|Kinomap|TrainerRoad) - (?!.* - )/i,
];

const wordsOf = (text = ''): string[] => text.toLowerCase().match(/\p{L}+|\p{Extended_Pictographic}/gu) ?? [];

/** Those from a day on whose title is not a label, a planned workout's name, or one that was in use before then. */
export function titledByHand({ activities, events }: FitnessInputs, from: IsoDate): Activity[] {
  const planned = events.filter(({ category }) => category !== 'NOTE');
  const known = new Set(
    [...planned, ...activities.filter(({ date }) => date < from)].map(({ name }) => wordsOf(name).join()),
  );
  return activities.filter(({ date, sport = '', name = '' }) => {
    // A watch puts the place before a planned workout's name.
    const forms = [name, name.replace(/^(\p{Lu}[\p{L}.'-]* ){1,3}- /u, '')];
    return (
      date >= from &&
      wordsOf(name).some((word) => !LABELS.has(word) && word !== sport.toLowerCase()) &&
      !GIVEN.some((form) => form.test(name)) &&
      !forms.some((form) => known.has(wordsOf(form).join()))
    );
  });
}
