import { rmSync } from 'node:fs';
import { SITE, ashdeck } from './support.js';

export default function buildSite() {
  rmSync(SITE, { recursive: true, force: true });
  ashdeck('build', '--out', SITE);
}
