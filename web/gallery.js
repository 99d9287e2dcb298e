// The gallery's language and theme, which it passes on to the pages that it opens.
import { isDark, onSystemTheme, settings } from './shell/settings.js';

const root = document.documentElement;
const restyle = () => (root.dataset.theme = isDark() ? 'dark' : 'light');
root.lang = settings.lang;
restyle();
onSystemTheme(restyle);

addEventListener('DOMContentLoaded', () => {
  if (!settings.theme) return;
  for (const link of document.querySelectorAll('a')) link.search += `&theme=${encodeURIComponent(settings.theme)}`;
});
