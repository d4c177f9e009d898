//! The little linear algebra that regressions need.

pub type Matrix = Vec<Vec<f64>>;

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn multiply(matrix: &Matrix, vector: &[f64]) -> Vec<f64> {
    matrix.iter().map(|row| dot(row, vector)).collect()
}

pub fn add_outer_product(sum: &mut Matrix, vector: &[f64], factor: f64) {
    sum.iter_mut().zip(vector).for_each(|(row, entry)| add_scaled(row, vector, factor * entry));
}

pub fn add_scaled(sum: &mut [f64], row: &[f64], factor: f64) {
    sum.iter_mut().zip(row).for_each(|(sum, entry)| *sum += factor * entry);
}

pub fn diagonal(size: usize, value: f64) -> Matrix {
    (0..size).map(|row| (0..size).map(|column| if row == column { value } else { 0.0 }).collect()).collect()
}

/// Gauss-Jordan elimination. The matrix is positive definite, so no pivot is zero.
pub fn invert(mut matrix: Matrix) -> Matrix {
    let mut inverse = diagonal(matrix.len(), 1.0);
    for pivot in 0..matrix.len() {
        let scale = matrix[pivot][pivot];
        matrix[pivot].iter_mut().chain(&mut inverse[pivot]).for_each(|entry| *entry /= scale);
        let (left, right) = (matrix[pivot].clone(), inverse[pivot].clone());
        for row in (0..matrix.len()).filter(|&row| row != pivot) {
            let factor = -matrix[row][pivot];
            add_scaled(&mut matrix[row], &left, factor);
            add_scaled(&mut inverse[row], &right, factor);
        }
    }
    inverse
}
