// Depth alone, for parts with no holes.
void main() {
}
