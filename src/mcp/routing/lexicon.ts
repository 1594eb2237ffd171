// Athletes' shorthand, and the commonest training words of other languages, in the words that the tools are described in.
// Variants are written without accents. Those in Chinese, Japanese and Korean are found inside a sentence, where spaces do not part them.

export const JARGON: Record<string, string> = {
  ride: 'bike cycling spin zwift trainer turbo gravel mtb fondo century sortie velo fahrt rad radfahrt salida bici uscita rit pedalada 骑行 lenkki ライド 라이딩 자전거 велосипед',
  run: 'jog jogging treadmill parkrun lauf laufen carrera correr corsa corrida footing hardlopen 跑 ラン 달리기 러닝 бег пробежка',
  swim: 'pool ows natation schwimmen natacion nuoto zwemmen 游泳 swam スイム 수영',
  race: 'crit criterium tt marathon ultra ironman im triathlon tri duathlon wettkampf rennen competicion gara wedstrijd prova 比赛 马拉松 全马 半马 レース 대회',
  workout:
    'session sesh wo seance einheit entrenamiento entreno allenamento treino 课表 课程 treinos seances ワークアウト 練習 운동 тренировка тренировку',
  intervals: 'reps repeats fartlek strides tabata intervalle series ripetute fractionne 间歇',
  power: 'watts w wattage wkg puissance leistung potencia potenza vermogen 功率 パワー 파워 мощность',
  'normalized power': 'np',
  'heart rate': 'hr bpm pulse heartrate puls herzfrequenz pulsaciones fc hartslag 心率 心拍 심박 пульс пульса',
  'resting heart rate': 'rhr ruhepuls',
  hrv: 'rmssd sdnn vfc hfv вариабельность variabilite variabilidad 变异',
  pace: 'allure ritmo passo 配速 ペース 페이스 темп',
  'threshold ftp': 'eftp cp mftp seuil schwelle umbral soglia drempel limiar 阈值',
  threshold: 'lthr fthr css lt lt1 lt2 vt1 vt2',
  'time zones': 'tiz',
  zones: 'z1 z2 z3 z4 z5 zonen zonas zone 区间 sone zona',
  load: 'tss trimp charge belastung carga carico 负荷',
  fitness: 'ctl pmc 体能 fitter',
  fatigue: 'atl tired cooked wrecked knackered exhausted drained mude cansado stanco 疲劳',
  form: 'tsb fresh freshness forme forma',
  best: 'pr prs pb pbs record records fastest peak mmp bestzeit mejor meilleur 最佳 quickest strongest highest',
  recovery: 'recovered readiness recup recuperation erholung erholt recuperacion recupero herstel 恢复',
  sleep: 'slept sommeil dormi schlaf geschlafen sueno sonno slaap sono 睡眠 sleeping asleep bed nap 수면 сон',
  weight: 'weigh weighed kg kilos lb lbs pounds poids gewicht peso 体重 체중 вес',
  sick: 'ill illness flu covid cold fever malade krank enfermo malato ziek doente 生病 bug infection unwell surgery',
  injured: 'injury niggle blesse verletzt lesion infortunio 受伤',
  holiday: 'vacation travel travelling traveling trip away vacances urlaub vacaciones',
  climbs: 'hill hills col cols ascent uphill vam montee anstieg subida puerto salita 爬坡',
  distance: 'mileage miles km kms kilometers kilometres kilometer kilometros yardage 里程 跑量',
  carbs: 'gel gels fuel fuelling fueling carbohydrate',
  'gear shoes': 'shoe sneakers chaussures schuhe zapatillas scarpe schoenen 跑鞋',
  gear: 'chain cassette tyre tyres tire tires wheels wheelset pads kette cadena chaine 装备',
  'watch device':
    'garmin wahoo coros suunto polar karoo edge forerunner fenix elemnt montre uhr reloj orologio 手表 bolt roam hammerhead headunit computer',
  'athletes roster': 'clients squad team riders runners everyone everybody athleten atletas atleti',
  comment: 'comments message messages reply commentaire kommentar comentario 评论',
  chart:
    'graph plot visualize visualise draw picture graphique diagramm grafik grafico grafica 图 グラフ 그래프 график',
  calendar: 'diary calendrier kalender calendario agenda 日历',
  plan: 'programme programmes program programs planifie plane planifica pianifica 计划 安排 planejado geplant prevu planificado',
  add: 'put create schedule book ajoute ajouter erstelle eintragen anade agrega crea aggiungi 添加 创建 stick pencil slot ponme pon mets zet adiciona 追加 추가 добавь',
  change: 'set update edit fix correct bump raise lower modifie andere setze cambia actualiza 修改 更新 设置',
  delete:
    'remove bin scrap drop wipe erase trash supprime losche borra elimina verwijder 删除 nuke purge ditch cancel 削除 삭제 удали',
  move: 'push postpone reschedule slide decale deplace verschiebe verschieben mueve sposta verplaats 移动 推迟',
  undo: 'revert rollback oops annule ruckgangig deshaz deshacer annulla 撤销 ctrl 取り消 戻して 취소 отмени',
  analyze: 'analyse breakdown analysiere analiza analizza analisa 分析',
  compare: 'vs versus vergleiche compara confronta 比较 对比 比べ 비교 сравни',
  predict: 'prediction realistic sub prognose prevision 预测 能跑 予測',
  remember: 'memorize memorise souviens merke recuerda ricorda 记住 merk onthoud lembra retiens',
  weather: 'rain rainy wet soaked wind windy gust gusts gusty forecast meteo wetter lluvia 天气',
  today: 'tonight aujourd heute hoy oggi vandaag hoje 今天 今日 今朝 오늘 сегодня',
  yesterday: 'hier gestern ayer ieri gisteren ontem 昨天 昨日 어제 вчера',
  tomorrow: 'demain morgen manana domani amanha 明天 明日 내일 завтра',
  week: 'wk weekly semaine semaines woche wochen semana semanas settimana 周',
  month: 'monthly mois monat mes mese maand 月 месяц manad',
  year: 'yearly ytd annee jahr ano anno jaar 年',
  'elevation gain': 'vert ascent climbing denivele hohenmeter desnivel dislivello',
  correlation: 'correlate correlated spearman pearson related tied linked 相关 関係 상관 zusammenhang lien relacion',
  rename: 'title retitle renomme umbenennen renombra',
  duplicate: 'twice dupe dupes doubled',
  coordinates: 'lat lon lng latlng',
  sport: 'discipline disciplines',
  colour: 'color blue orange purple',
  sync: 'resync synced resynced',
  error: 'broken forbidden failing fails timeout',
  list: 'mostra muestra montre zeig zeige',
  dayname:
    'lunes martes miercoles jueves viernes sabado domingo lundi mardi mercredi jeudi vendredi samedi dimanche montag dienstag mittwoch donnerstag freitag samstag sonntag',
  hours: 'hrs heures stunden horas ore uren timmar 小时',
  'how much': 'combien wieviel viele cuanto cuantos cuantas quanti hoeveel 多少',
};

const DAY = '(mon|tues?|wed|wednes|thu|thurs?|fri|sat|satur|sun)(day)?';

/** What the shape of some words says, such as `4x8` or `last night`. Tools' phrases go through these too. */
export const NOTATION: [RegExp, string][] = [
  [/\b\d+ ?[x×] ?\d+|\b\d+x\b|\b\d+\/\d+s?\b(?<!80\/20)/, 'workoutsteps'],
  [/\d ?%|\b\d+ ?(min|h|hr|km|mi)s? (easy|steady|tempo|endurance|z\d|at|warm)/, 'workoutsteps'],
  [/\b80[/ -]20\b/, 'polarized'],
  [/\b(side by side|head to head|stacks? up)\b/, 'compare'],
  [/\b(70\.3|140\.6|(5|10|21|42|50) ?k)\b/, 'race'],
  [/\d:\d\d ?(\/|per) ?(km|mi|100)/, 'pace'],
  [/\b(km|mile|lap) by (km|mile|lap)\b|\b(per|each|every) (km|kilometre|mile|100)\b/, 'splits'],
  [/\bw['′](?![a-z])|\bw ?prime\b|\bwbal\b/, 'wprime'],
  [/\b(19|20)\d\d\b(?! ?kj)/, 'year'],
  [RegExp(`\\b${DAY}'?s?\\b`), 'dayname'],
  [
    RegExp(
      `\\b(yesterday|this morning|last night|latest|earlier|at lunch|just (did|finished|got back)|${DAY}'?s (?!session|workout))`,
    ),
    'pastsession',
  ],
  [/\b(tomorrow|upcoming|coming up|next (week|month|\d)|rest of the)/, 'upcoming'],
  [/\b(since|over the (last|past)|(last|past) \d+ (days|weeks|wks|months)|lately|recently)\b/, 'overtime'],
  [/\b(from now on|(in|for) future|going forward|never|ever again|dont ever|always)\b/, 'lasting'],
];

/** Words that the patterns above have taken, or that every kind of request has. */
export const SPENT = RegExp(
  `\\b(${DAY}'?s?|this morning'?s?|(my|the) athlete'?s?|(?<=^|get |fetch |read |show )athlete('s)?(?= )|show me)\\b`,
  'g',
);
