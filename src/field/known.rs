//! The built-in fields as constants, so that code never spells a field's name as text.

use super::Field;

impl Field {
    /// `n`
    pub const N: Self = Self::at(0);
    /// `solution`
    pub const SOLUTION: Self = Self::at(1);
    /// `canonical`
    pub const CANONICAL: Self = Self::at(2);
    /// `from_canonical`
    pub const FROM_CANONICAL: Self = Self::at(3);
    /// `orbit_size`
    pub const ORBIT_SIZE: Self = Self::at(4);
    /// `central_symmetry`
    pub const CENTRAL_SYMMETRY: Self = Self::at(5);
    /// `quarter_turn_symmetry`
    pub const QUARTER_TURN_SYMMETRY: Self = Self::at(6);
    /// `empty_center_4x4`
    pub const EMPTY_CENTER_4X4: Self = Self::at(7);
    /// `is_canonical`
    pub const IS_CANONICAL: Self = Self::at(8);
    /// `center_queens`
    pub const CENTER_QUEENS: Self = Self::at(9);
    /// `corner_queen`
    pub const CORNER_QUEEN: Self = Self::at(10);
    /// `long_diagonal_queens`
    pub const LONG_DIAGONAL_QUEENS: Self = Self::at(11);
    /// `knight_pairs`
    pub const KNIGHT_PAIRS: Self = Self::at(12);
    /// `superqueens`
    pub const SUPERQUEENS: Self = Self::at(13);
    /// `toroidal`
    pub const TOROIDAL: Self = Self::at(14);
    /// `no_three_in_line`
    pub const NO_THREE_IN_LINE: Self = Self::at(15);
    /// `q`
    pub const Q: Self = Self::at(16);
    /// `id`
    pub const ID: Self = Self::at(17);
    /// `class_id`
    pub const CLASS_ID: Self = Self::at(18);

    const fn at(index: usize) -> Self {
        Self { index, row: None }
    }
}

#[cfg(test)]
mod tests {
    use super::Field;

    #[test]
    fn every_field_has_the_constant_of_its_name() {
        let named = [
            (Field::N, "n"),
            (Field::SOLUTION, "solution"),
            (Field::CANONICAL, "canonical"),
            (Field::FROM_CANONICAL, "from_canonical"),
            (Field::ORBIT_SIZE, "orbit_size"),
            (Field::CENTRAL_SYMMETRY, "central_symmetry"),
            (Field::QUARTER_TURN_SYMMETRY, "quarter_turn_symmetry"),
            (Field::EMPTY_CENTER_4X4, "empty_center_4x4"),
            (Field::IS_CANONICAL, "is_canonical"),
            (Field::CENTER_QUEENS, "center_queens"),
            (Field::CORNER_QUEEN, "corner_queen"),
            (Field::LONG_DIAGONAL_QUEENS, "long_diagonal_queens"),
            (Field::KNIGHT_PAIRS, "knight_pairs"),
            (Field::SUPERQUEENS, "superqueens"),
            (Field::TOROIDAL, "toroidal"),
            (Field::NO_THREE_IN_LINE, "no_three_in_line"),
            (Field::Q, "q"),
            (Field::ID, "id"),
            (Field::CLASS_ID, "class_id"),
        ];
        for (field, name) in named {
            assert_eq!(field.to_string(), name);
        }
        assert!(Field::all().eq(named.map(|(field, _)| field)));
    }
}
