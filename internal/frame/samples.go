package frame

// Patterns are the standard places of 1, 4 and 16 samples, in sixteenths of a pixel from its top left corner.
var Patterns = map[int32][][2]int32{
	1: {{8, 8}},
	4: {{6, 2}, {14, 6}, {2, 10}, {10, 14}},
	16: {
		{9, 9}, {7, 5}, {5, 10}, {12, 7}, {3, 6}, {10, 13}, {13, 11}, {11, 3},
		{6, 14}, {8, 1}, {4, 2}, {2, 12}, {0, 8}, {15, 4}, {14, 15}, {1, 0},
	},
}
