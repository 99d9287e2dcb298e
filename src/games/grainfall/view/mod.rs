use super::*;
use crate::scene::*;
pub(crate) fn selftest() -> Vec<(Text, Result<()>)> { vec![] }
impl View for Grainfall { type Ui = ();
 fn draw(&self, _: &State, _: &Context<'_, Self>) -> Screen { Screen::new(Scene::new(1.0,1.0,Text::default()), Text::default()) }
 fn sketch(&self, _: &State) -> Text { Text::default() } }
