//! What is read from text or bytes, and written back.

use std::fmt::Display;
use std::str::FromStr;

use marbles::count::{Pattern, Statistic};
use marbles::games::distance::{DistanceGame, Graph};
use marbles::games::star::Vectors;
use marbles::solve::Pile;
use marbles::{Natural, Refusal};

fn rewritten<T: FromStr<Err = Refusal> + Display>(text: &str) -> Result<String, Refusal> {
    Ok(text.parse::<T>()?.to_string())
}

#[test]
fn text_comes_back() -> Result<(), Refusal> {
    assert_eq!([rewritten::<Pile>("9")?, rewritten::<Pile>("9@2")?], ["9", "9@2"]);
    assert_eq!(rewritten::<Pattern>("12-1'2'")?, "12-1'2'");
    assert_eq!(rewritten::<Vectors>("4x0,0x1-3")?, "4x0,0x1-3");
    assert_eq!(Graph::path(3).to_string().trim_end(), "Bg");
    let named: Graph = "a b\nb c".parse()?;
    assert_eq!(named.to_string().parse(), Ok(named));
    Ok(())
}

#[test]
fn names() -> Result<(), Refusal> {
    let games = [DistanceGame::col(), DistanceGame::snort(), DistanceGame::node_kayles()];
    assert_eq!(["col", "snort", "node-kayles"].map(str::parse), games.map(Ok::<_, Refusal>));
    let counted = Statistic::Occurrences("12".parse()?);
    let statistics =
        [Statistic::Parts, Statistic::Rises, Statistic::Levels, Statistic::Drops, counted];
    let names = ["parts", "rises", "levels", "drops", "12"];
    assert_eq!(names.map(str::parse), statistics.map(Ok::<_, Refusal>));
    Ok(())
}

#[test]
fn numbers_as_bytes() {
    assert_eq!(Natural::from_le_bytes(&[1_u8, 2]), Natural::from(513));
    assert_eq!(Natural::from(513).to_le_bytes(), vec![1_u8, 2]);
}
