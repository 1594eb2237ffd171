import { readFile } from 'node:fs/promises';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { init, setPlatformAPI } from 'echarts/core';
import { assetUrl } from '../storage/assets.ts';
import type { Chart, Theme } from './chart.ts';
import { drawable, fontsFor, measureText } from './fonts.ts';
import { layoutOf } from './layout.ts';
import { optionOf } from './option.ts';

const WIDTH = 800;
/** Sharpest first. A busy chart is drawn smaller, because some clients refuse a result above 150,000 characters. */
const ZOOMS = [1.5, 1.2, 1];
const MOST_BYTES = 85_000;

interface Picture {
  png: Uint8Array;
  /** Text that the font cannot draw, by the mark that stands for it. */
  placeholders: Record<string, string>;
}

setPlatformAPI({ measureText });

let rasteriser: Promise<void> | undefined;

export function svgOf(chart: Chart, theme: Theme): string {
  const layout = layoutOf(chart, WIDTH, 0);
  const drawing = init(null, null, { renderer: 'svg', ssr: true, width: WIDTH, height: layout.height });
  try {
    drawing.setOption(optionOf(chart, theme, layout));
    const svg = drawing.renderToSVGString();
    // Clipping is half of the rasteriser's work, and only a scale with a span of its own cuts anything off.
    return chart.panels.some(({ span }) => span) ? svg : svg.replace(/<g clip-path="[^"]*">/g, '<g>');
  } finally {
    drawing.dispose();
  }
}

function pngOf(svg: string, fontBuffers: Uint8Array[], zoom: number): Uint8Array {
  const font = { fontBuffers, defaultFontFamily: 'Inter' };
  const scene = new Resvg(svg, { font, fitTo: { mode: 'zoom', value: zoom } });
  const image = scene.render();
  const png = image.asPng();
  // The picture is freed by hand, since WebAssembly memory is not collected.
  image.free();
  scene.free();
  return png;
}

export async function pictureOf(chart: Chart, theme: Theme): Promise<Picture> {
  rasteriser ??= initWasm(readFile(assetUrl('resvg.wasm')));
  const { svg, placeholders } = drawable(svgOf(chart, theme));
  const [fonts] = await Promise.all([fontsFor(svg), rasteriser]);
  let png: Uint8Array = new Uint8Array();
  for (const zoom of ZOOMS) {
    png = pngOf(svg, fonts, zoom);
    if (png.length <= MOST_BYTES) break;
  }
  return { png, placeholders };
}
