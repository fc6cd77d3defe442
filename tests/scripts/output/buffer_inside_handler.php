<?php
ob_start(fn($text) => ob_start());
echo "lost\n";
ob_end_flush();
