format: 1
title: 青石渡
language: zh
start: landing
intro: 江上起了大雾，灯塔却黑着。最后一班渡船还在江心，找不到岸。
style: 第二人称，两三句话，平实的白话。多写雾、水声和灯火。
start_hour: 19
character: {coins: 10}
facts:
  stranded: 你要过江，可是渡船还没有回来。
